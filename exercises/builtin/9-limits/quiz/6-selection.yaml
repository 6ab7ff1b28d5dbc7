kind: choice
title: A pattern in the intake
text: A college admits anyone who is very good at maths or very good at music. Among applicants the two talents are independent. What will its own records show?
options:
  - text: Students who are better at one tend to be worse at the other.
    correct: true
  - text: No link, as the talents are independent.
    mistake: selection_ignored
    message: The records hold only those admitted, and admission depends on both talents.
  - text: Students who are better at one tend to be better at the other.
    mistake: common_effect_as_common_cause
    message: Think of a student who is poor at maths. How did they get in?
explanation: Admission is a collider, and every record has observed it. One talent explains away the other.
