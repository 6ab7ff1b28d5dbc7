kind: choice
title: A pattern in the intake
text: A college admits anyone who is very good at maths or very good at music. 
  Among applicants the two talents are independent. What will its own records 
  show?
precision: 3
arithmetic: true
options:
- {text: Students who are better at one tend to be worse at the other., correct: 
    true, accepted: false}
- {text: 'No link, as the talents are independent.', correct: false, accepted: 
    false, mistake: selection_ignored, message: 'The records hold only those admitted,
    and admission depends on both talents.'}
- {text: Students who are better at one tend to be better at the other., correct: 
    false, accepted: false, mistake: common_effect_as_common_cause, message: 
    Think of a student who is poor at maths. How did they get in?}
shuffle: true
order: [1, 3, 2]
values: {}
require: []
explanation: Admission is a collider, and every record has observed it. One 
  talent explains away the other.
