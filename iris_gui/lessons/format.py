"""The schema of a lesson file. docs/lecture.md describes it for lesson authors."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from iris_gui.language import tr

LocalizedText = dict[str, str]
"""The same text by language code. English is always there."""

PanelName = Literal[
    "kinds",
    "card",
    "blank_card",
    "manual_card",
    "map",
    "rival_map",
    "dots",
    "error",
    "weights",
    "tested",
    "network",
    "landscape",
    "descents",
    "confusion",
    "starts",
    "form",
    "examples",
    "pixels",
    "blank_pixels",
    "sorting",
    "board",
    "words",
    "written",
    "blank_written",
    "repeats",
    "next_letter",
    "blank_next_letter",
    "chatbot",
]
ControlName = Literal["epochs", "rate", "weight_decay", "scatter", "timeline"]
MAX_PANELS = 3
_Temperature = Annotated[float, Meta(ge=0.1, le=10)]


def localized(text: LocalizedText) -> str:
    #: The code of the language itself, such as ja.
    return text.get(tr("en"), text["en"])


class LessonStruct(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Base of the lesson structs, so that a misspelt key is an error and not silently ignored."""


class SceneSetup(LessonStruct, frozen=True, kw_only=True):
    """The table and the network that a step begins with."""

    sample: str
    points: int = 400
    noise: float = 0.0
    target: str = ""
    features: tuple[str, ...] = ()
    """By default, those that the sample comes with."""
    train_on: dict[str, int] = {}
    """For these classes, how many of the training rows are left. The test rows all stay."""
    blank: bool = False
    """Whether a sketchbook begins with none of its sketches. What the class draws in it stays."""
    examples: dict[str, tuple[str, ...]] = {}
    """By class, the drawings in a blank sketchbook for as long as the class has drawn none."""
    circle: float = 0.0
    """The radius of the true decision boundary, if that is a circle, to draw on the map."""
    preset: str = "repaired"
    settings: dict[str, Any] = {}


class Reveal(LessonStruct, frozen=True, tag="reveal", tag_field="action"):
    """Show the step's conclusion without changing anything."""


class Train(LessonStruct, frozen=True, tag="train", tag_field="action"):
    """Train the step's network."""

    rows: int = 0
    """Learn slowly from this many rows and then wait, in place of the whole run."""


class Rewind(LessonStruct, frozen=True, tag="rewind", tag_field="action"):
    """Rewind to the epoch with the lowest test error."""


class TryStarts(LessonStruct, frozen=True, tag="starts", tag_field="action"):
    """Train from many random initialisations."""


class SetWeights(LessonStruct, frozen=True, tag="weights", tag_field="action"):
    """Set the network's weights by hand."""

    weights: tuple[float, ...]


class Enter(LessonStruct, frozen=True, tag="enter", tag_field="action"):
    """Put values into the prediction form."""

    values: tuple[float, ...]


class Draw(LessonStruct, frozen=True, tag="draw", tag_field="action"):
    """Put one of the lesson's drawings on the pad."""

    drawing: str


class Teach(LessonStruct, frozen=True, tag="teach", tag_field="action"):
    """Add the drawing to the training rows, as the step's class, and fine-tune on it."""

    drawing: str


class AddSketches(LessonStruct, frozen=True, tag="add", tag_field="action"):
    """Add drawings to a sketchbook's classes, and then put another on the pad."""

    examples: dict[str, tuple[str, ...]]
    """The drawings' names, by class."""
    drawing: str


class TypeText(LessonStruct, frozen=True, tag="type", tag_field="action"):
    """Type the beginning of a word, for a network that predicts letters."""

    text: str


class Roll(LessonStruct, frozen=True, tag="roll", tag_field="action"):
    """Sample one letter after another, until the word ends."""


class SetTemperature(LessonStruct, frozen=True, tag="temperature", tag_field="action"):
    """Set the temperature at which such a network writes."""

    temperature: _Temperature


Action = (
    Reveal
    | Train
    | Rewind
    | TryStarts
    | SetWeights
    | Enter
    | Draw
    | Teach
    | AddSketches
    | TypeText
    | Roll
    | SetTemperature
)


class Case(LessonStruct, frozen=True, kw_only=True):
    """A sentence, and all that must be true for it to be said."""

    when: tuple[str, ...] = ()
    say: LocalizedText


class Option(LessonStruct, frozen=True):
    """One answer to a step's multiple-choice question."""

    say: LocalizedText
    right: bool = False


class LessonStep(LessonStruct, frozen=True, kw_only=True):
    """One screen of a lesson: a scene, a question, an action and a conclusion."""

    title: LocalizedText
    scene: str
    settings: dict[str, Any] = {}
    """Overrides of the scene's settings."""
    weights: tuple[float, ...] = ()
    """The initial weights, in place of random ones."""
    trained: bool = False
    temperature: _Temperature = 1.0
    """At which a network that predicts letters begins to write."""
    rivals: tuple[dict[str, Any], ...] = ()
    """Reference runs that are trained already, each with these overrides of the settings."""
    select: Annotated[int, Meta(ge=0)] | Literal["first", "kind"] | None = None
    """The selected training rows: an index, the first to be learned, or those of `kind`."""
    values: tuple[float, ...] = ()
    """What the prediction form holds at first."""
    text: str = ""
    """The beginning of the word that a network that predicts letters is given at first."""
    kind: str = ""
    """The class that the facts called kind_… are about."""
    panels: Annotated[tuple[PanelName, ...], Meta(min_length=1, max_length=MAX_PANELS)]
    controls: tuple[ControlName, ...] = ()
    ask: LocalizedText
    options: tuple[Option, ...] = ()
    do: Action = Reveal()
    during: tuple[Case, ...] = ()
    then: Annotated[tuple[Case, ...], Meta(min_length=1)]
    """What the step is there to show. The first case that holds is said."""
    otherwise: LocalizedText | None = None
    """For when people have tried something of their own, and no case holds."""
    note: LocalizedText | None = None
    worksheet: Literal["prediction", "sum", "border"] | None = None
    """What pupils do on paper. Steps with options, and the last step, are always printed."""
    ask_on_paper: LocalizedText | None = None
    """The worksheet's question, where `ask` makes sense only beside the screen."""


class Lesson(LessonStruct, frozen=True, kw_only=True):
    """A whole lesson file."""

    title: LocalizedText
    aim: LocalizedText
    scenes: dict[str, SceneSetup]
    drawings: dict[str, list[list[tuple[float, float]]]] = {}
    """By name: strokes of a pen, each a list of points on a pad that runs from 0 to 1."""
    steps: Annotated[tuple[LessonStep, ...], Meta(min_length=1)]
