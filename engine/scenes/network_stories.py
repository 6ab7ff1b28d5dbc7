"""Stories for networks: yes-or-no variables, each with the causes that could make it likelier.

A drawn network is a random connected part of one story, so each of its arcs makes sense.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from engine.problems.notation import listing
from engine.templates.kind import PLAIN_STORY


@dataclass(frozen=True)
class NetworkStory:
    """`variables` gives each one's meaning and its possible parents, with parents listed first."""

    title: str
    text: str
    variables: dict[str, tuple[str, str]]

    @cached_property
    def causes(self) -> dict[str, list[str]]:
        return {name: causes.split() for name, (_, causes) in self.variables.items()}

    def introduction(self, names: Iterable[str]) -> str:
        """The story's text, with the meaning of each variable that was drawn from it."""
        known = ((name, self.variables.get(name, ("",))[0]) for name in names)
        meanings = [f"**{name}** ({meaning})" for name, meaning in known if meaning]
        if not meanings:
            return self.text
        return f"{self.text} Each variable is yes or no: {listing(meanings)}."


_LETTERS = "ABCDEFGHJK"

NETWORK_STORIES = {
    PLAIN_STORY: NetworkStory(
        "",
        "The network shows which variables depend directly on which.",
        {letter: ("", " ".join(_LETTERS[:index])) for index, letter in enumerate(_LETTERS)},
    ),
    "commute": NetworkStory(
        "The morning commute",
        "A travel app models one commuter's morning with this network.",
        {
            "Snow": ("snow fell in the night", ""),
            "Strike": ("the bus drivers are on strike", ""),
            "Works": ("there are roadworks", ""),
            "Ice": ("the roads and rails are icy", "Snow"),
            "Crash": ("there is a crash on the ring road", "Snow Ice Works"),
            "Delay": ("the trains are delayed", "Snow Ice Strike"),
            "Jam": ("traffic is jammed", "Snow Strike Works Ice Crash"),
            "Crowd": ("the station is crowded", "Strike Delay Jam"),
            "Late": ("the commuter is late", "Strike Crash Delay Jam Crowd"),
            "Grumpy": ("the commuter is grumpy", "Delay Jam Crowd Late"),
        },
    ),
    "shop": NetworkStory(
        "A day at an online shop",
        "The engineers of an online shop model their day with this network.",
        {
            "Sale": ("a sale is on", ""),
            "Update": ("new code was released", ""),
            "Heat": ("the server room is too hot", ""),
            "Rush": ("there is a rush of visitors", "Sale"),
            "Bug": ("the checkout has a bug", "Update Sale"),
            "Slow": ("pages load slowly", "Update Heat Rush Bug"),
            "Crash": ("a server crashes", "Update Heat Rush Bug"),
            "Alert": ("the monitor sends an alert", "Heat Rush Slow Crash"),
            "Moan": ("customers complain", "Bug Slow Crash"),
            "Overtime": ("the team works late", "Update Bug Crash Alert Moan"),
        },
    ),
    "clinic": NetworkStory(
        "At the walk-in clinic",
        "A walk-in clinic models its next patient with this network.",
        {
            "Travel": ("they have just been abroad", ""),
            "Winter": ("it is winter", ""),
            "Smoker": ("they smoke", ""),
            "Flu": ("they have flu", "Travel Winter"),
            "Asthma": ("their asthma has flared up", "Winter Smoker Flu"),
            "Fever": ("they have a fever", "Travel Flu"),
            "Cough": ("they have a cough", "Winter Smoker Flu Asthma"),
            "Awake": ("they lay awake last night", "Travel Asthma Fever Cough"),
            "Tired": ("they feel tired", "Travel Flu Fever Awake"),
            "Absent": ("they are off work", "Flu Asthma Fever Cough Tired"),
        },
    ),
    "rover": NetworkStory(
        "A rover on Mars",
        "Mission control models a rover's day on Mars with this network.",
        {
            "Storm": ("a dust storm blows", ""),
            "Slope": ("the route is steep", ""),
            "Cold": ("the day is unusually cold", ""),
            "Dust": ("dust covers the rover", "Storm"),
            "Slip": ("the wheels slip", "Storm Slope Dust"),
            "Blur": ("the cameras are blurred", "Storm Cold Dust"),
            "Drain": ("the battery runs low", "Storm Slope Cold Dust Slip"),
            "Lost": ("the rover loses its way", "Storm Slip Blur"),
            "Halt": ("the rover halts for safety", "Slope Slip Blur Drain Lost"),
            "Late": ("it reaches its target late", "Slip Drain Lost Halt"),
        },
    ),
    "orchard": NetworkStory(
        "A year in the orchard",
        "A grower models one apple tree's year with this network.",
        {
            "Rain": ("the spring is wet", ""),
            "Frost": ("there is a late frost", ""),
            "Old": ("the tree is old", ""),
            "Aphids": ("aphids settle on it", "Rain Old"),
            "Cracks": ("its bark cracks", "Frost Old"),
            "Mould": ("it catches a mould", "Rain Old Aphids Cracks"),
            "Spots": ("its leaves are spotted", "Frost Aphids Mould"),
            "Drop": ("its fruit drops early", "Frost Old Aphids Mould Spots"),
            "Spray": ("the grower sprays it", "Aphids Mould Spots"),
            "Loss": ("it makes a loss", "Frost Cracks Mould Drop Spray"),
        },
    ),
}
