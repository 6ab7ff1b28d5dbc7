"""Problems with fixed numbers, and a short way to mark answers to them."""

from grader.marking.scoring import mark
from tests.support import problem

RARE = "{kind: bayes, prior: 2.2%, sensitivity: 0.91, false_positive_rate: 0.25}"
WINTER = """
kind: enumeration
network:
  - {name: Winter, table: [0.3, 0.7]}
  - {name: Flu, parents: [Winter], table: [[0.15, 0.85], [0.05, 0.95]]}
  - {name: Fever, parents: [Flu], table: [[0.9, 0.1], [0.2, 0.8]]}
query: {Flu: yes}
given: {Winter: yes, Fever: yes}
working: required
"""
ICE = """
kind: enumeration
network:
  - {name: Snow, table: [0.35, 0.65]}
  - {name: Ice, parents: [Snow], table: [[0.9, 0.1], [0.05, 0.95]]}
  - {name: Delay, parents: [Ice], table: [[0.7, 0.3], [0.15, 0.85]]}
  - {name: Jam, parents: [Ice], table: [[0.85, 0.15], [0.25, 0.75]]}
query: {Ice: no}
given: {Delay: no, Jam: no}
"""
WEIGHTS = """
kind: likelihood_weighting
network:
  - {name: Strike, table: [0.81, 0.19]}
  - {name: Rush, table: [0.4, 0.6]}
  - {name: Delay, parents: [Rush], table: [[0.39, 0.61], [0.8, 0.2]]}
query: {Rush: no}
given: {Strike: yes, Delay: no}
samples: [{Strike: yes, Rush: yes, Delay: no}, {Strike: yes, Rush: no, Delay: no}]
working: required
"""
UPDATES = """
kind: likelihood_weighting
network:
  - {name: Update, table: [0.41, 0.59]}
  - {name: Crash, parents: [Update], table: [[0.96, 0.04], [0.66, 0.34]]}
  - {name: Alert, parents: [Crash], table: [[0.6, 0.4], [0.1, 0.9]]}
  - {name: Reboot, parents: [Update], table: [[0.7, 0.3], [0.2, 0.8]]}
query: {Update: yes}
given: {Crash: yes, Alert: yes}
samples: [{Update: no, Crash: yes, Alert: yes, Reboot: no}, {Update: yes, Crash: yes, Alert: yes, Reboot: no}]
"""
PROBES = """
kind: ghostbusters
grid: [3, 3]
colours: [red, green]
sensor: {0: [.46, .54], 1: [.3, .7], 3: [.1, .9]}
readings: [{at: [1, 1], colour: red}]
predict: {at: [3, 2], colour: red}
"""
CHANNELS = """
kind: independence
table:
  variables: {Channel: [email, chat], Late: [yes, no], Long: [yes, no]}
  values: [.378, .042, .162, .018, .104, .016, .216, .064]
"""
BIRDS = """
kind: marginal
table:
  variables: {Time: [dawn, dusk], Habitat: [wood, meadow], Bird: [robin, wren, finch]}
  values: [.215, .19, .02, .01, .23, .025, .045, .165, .01, .05, .035, .005]
keep: Bird
"""
BOXES = "{variables: {Area: [north, east, west], Post: [box, bag]}, values: [.275, .241, .11, .2, .07, .104]}"
UTILITIES = "{kind: expected_utility, states: {a: .6, b: .15, c: .25}, actions: {x: [116, 36, -34], y: [52, 28, -14], z: [30, 23, 19]}}"
CLUES = "{kind: naive_bayes, classes: {a: .2, b: .8}, clues: {X: [.3, .4], Y: [.24, .21]}, query: a, given: {X: yes, Y: yes}}"
ICE_ENTRY = ICE.replace("enumeration", "joint_entry").split("query")[0] + (
    "outcome: {Snow: no, Ice: no, Delay: yes, Jam: yes}"
)
SIGHTINGS = "{variables: {Side: [east, south], Sort: [a, b, c]}, counts: [27, 56, 30, 45, 56, 80]}"
PARCELS = """
kind: estimate_table
table:
  variables: {Pack: [envelope, box], Depot: [north, south], Fate: [late, lost, prompt]}
  counts: [4, 26, 47, 9, 17, 0, 12, 31, 8, 22, 5, 40]
row: [envelope, south]
ask: [late, prompt]
smoothing: 1
"""
RESAMPLED = """
kind: gibbs
network:
  - {name: Delay, table: [.15, .85]}
  - {name: Late, parents: [Delay], table: [[.6, .4], [.2, .8]]}
  - {name: Grumpy, parents: [Delay], table: [[.75, .25], [.1, .9]]}
resample: Delay
state: {Late: yes, Grumpy: no}
"""
SCREENED = "{kind: bayes, prior: 11%, sensitivity: 80%, false_positive_rate: 8%, result: negative}"


def marked(source, *texts):
    asked = problem(source)
    return list(mark(asked, dict(zip(asked.steps, texts, strict=False))).steps.values())
