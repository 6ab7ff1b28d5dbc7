"""Stories for joint tables. A variable keeps its first two, three or four states."""

from dataclasses import dataclass

from engine.templates.kind import PLAIN_STORY


@dataclass(frozen=True)
class TableStory:
    title: str
    text: str
    variables: dict[str, tuple[str, str, str, str]]


TABLE_STORIES = {
    PLAIN_STORY: TableStory(
        "",
        "The table gives the probability of each combination of states.",
        {
            "X": ("x1", "x2", "x3", "x4"),
            "Y": ("y1", "y2", "y3", "y4"),
            "Z": ("z1", "z2", "z3", "z4"),
        },
    ),
    "cafe": TableStory(
        "The campus café",
        "The campus café has logged a term's orders. The table gives the probability of each "
        "sort of order, for a customer picked at random.",
        {
            "Drink": ("coffee", "tea", "juice", "cocoa"),
            "Snack": ("cake", "toast", "fruit", "soup"),
            "Customer": ("student", "lecturer", "visitor", "porter"),
        },
    ),
    "depot": TableStory(
        "At the parcel depot",
        "A sorting robot lifts the next parcel off the belt. The table gives the probability of "
        "each sort of parcel that it might find.",
        {
            "Packing": ("box", "envelope", "tube", "sack"),
            "Route": ("north", "south", "east", "west"),
            "Service": ("standard", "express", "economy", "overnight"),
        },
    ),
    "birds": TableStory(
        "The bird survey",
        "Volunteers have recorded every bird seen in a nature reserve for a year. The table gives "
        "the probability of each sort of sighting.",
        {
            "Bird": ("robin", "wren", "finch", "thrush"),
            "Habitat": ("wood", "meadow", "marsh", "hedge"),
            "Time": ("dawn", "dusk", "noon", "night"),
        },
    ),
    "helpdesk": TableStory(
        "The help desk",
        "A help desk files every request that it receives. The table gives the probability of "
        "each sort of request.",
        {
            "Device": ("laptop", "phone", "tablet", "desktop"),
            "Trouble": ("password", "network", "battery", "screen"),
            "Channel": ("email", "chat", "call", "visit"),
        },
    ),
}
