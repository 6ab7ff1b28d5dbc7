kind: custom
title: The product rule
text: >
  A shop sells {{ online }} of its books online, and {{ returned }} of online sales are returned. What
  share of all its sales are online sales that are returned?
values:
  online: {from: 15%, to: 85%}
  returned: {from: 3%, to: 19%}
steps:
  - id: both
    label: $P(\text{online}, \text{returned})$
    formula: online * returned
    mistakes:
      conditional_for_joint:
        formula: returned
        message: This is a share of online sales. The question asks for a share of all sales.
      added:
        formula: online + returned
        message: Adding makes the event commoner, but asking for both must make it rarer.
      divided:
        formula: returned / online
        message: Dividing goes from a joint to a conditional. Here you are going the other way.
explanation: A share of a share is a product.
