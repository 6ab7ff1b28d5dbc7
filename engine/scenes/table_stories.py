"""Stories for joint tables. A variable keeps its first two, three or four states."""

from dataclasses import dataclass

from engine.templates.kind import PLAIN_STORY


@dataclass(frozen=True)
class TableStory:
    title: str
    scene: str
    thing: str
    variables: dict[str, tuple[str, str, str, str]]

    def text(self, *, counted: bool) -> str:
        says = "how often each {} came up" if counted else "the probability of each {}"
        return f"{self.scene} The table gives {says.format(self.thing)}.".lstrip()


TABLE_STORIES = {
    PLAIN_STORY: TableStory(
        "",
        "",
        "combination of states",
        {
            "X": ("x1", "x2", "x3", "x4"),
            "Y": ("y1", "y2", "y3", "y4"),
            "Z": ("z1", "z2", "z3", "z4"),
        },
    ),
    "cafe": TableStory(
        "The campus café",
        "The campus café has logged a term's orders.",
        "sort of order",
        {
            "Drink": ("coffee", "tea", "juice", "cocoa"),
            "Snack": ("cake", "toast", "fruit", "soup"),
            "Customer": ("student", "lecturer", "visitor", "porter"),
        },
    ),
    "depot": TableStory(
        "At the parcel depot",
        "A sorting robot logs each parcel that it lifts off the belt.",
        "sort of parcel",
        {
            "Packing": ("box", "envelope", "tube", "sack"),
            "Route": ("north", "south", "east", "west"),
            "Service": ("standard", "express", "economy", "overnight"),
        },
    ),
    "birds": TableStory(
        "The bird survey",
        "Volunteers have recorded every bird seen in a nature reserve for a year.",
        "sort of sighting",
        {
            "Bird": ("robin", "wren", "finch", "thrush"),
            "Habitat": ("wood", "meadow", "marsh", "hedge"),
            "Time": ("dawn", "dusk", "noon", "night"),
        },
    ),
    "helpdesk": TableStory(
        "The help desk",
        "A help desk files every request that it receives.",
        "sort of request",
        {
            "Device": ("laptop", "phone", "tablet", "desktop"),
            "Trouble": ("password", "network", "battery", "screen"),
            "Channel": ("email", "chat", "call", "visit"),
        },
    ),
}
