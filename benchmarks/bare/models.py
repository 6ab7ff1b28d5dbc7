from django.db import models


class Question(models.Model):
    text = models.TextField()

    def __str__(self) -> str:
        return self.text


class Work(models.Model):
    question = models.ForeignKey(Question, models.CASCADE)
    score = models.TextField()

    def __str__(self) -> str:
        return self.score


class Answer(models.Model):
    work = models.ForeignKey(Work, models.CASCADE)
    text = models.JSONField()
    is_claimed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.text)


class Verdict(models.Model):
    answer = models.ForeignKey(Answer, models.CASCADE)
    steps = models.JSONField()

    def __str__(self) -> str:
        return str(self.steps)
