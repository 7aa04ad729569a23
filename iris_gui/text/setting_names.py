"""Display names of settings and their values, and run names built from them."""

from collections.abc import Sequence

from iris_gui.analysis.experiments.rate_sweep import RateVerdict
from iris_gui.formatting import format_percent
from iris_gui.language import format_list, tr
from iris_gui.text.names import target_name
from iris_gui.training.presets import nearest_preset
from iris_gui.training.run import Run
from iris_gui.training.settings import Settings


def preset_names() -> dict[str, str]:
    return {
        "scorecard": tr("Score card"),
        "general": tr("Hidden layer"),
        "strong": tr("Committee"),
        "article": tr("Original"),
        "repaired": tr("Repaired"),
    }


def preset_tips() -> dict[str, str]:
    return {
        "scorecard": tr("No hidden layer: straight lines, and sums that you can do by hand."),
        "repaired": tr("The original program, with the changes that keep it from getting stuck."),
        "general": tr("One network with a hidden layer, which can draw curves."),
        "strong": tr("Several networks that vote, and stop in time. The best for your own table."),
        "article": tr(
            "The C++ program from the Japanese article that this app began with, exactly as it was "
            "written. It sometimes gets stuck."
        ),
    }


def setting_names() -> dict[str, str]:
    return {
        "epochs": tr("Epochs"),
        "rate": tr("Learning rate"),
        "seed": tr("Seed"),
        "hidden": tr("Hidden units, by layer"),
        "activation": tr("Activation"),
        "output": tr("Outputs"),
        "optimiser": tr("Optimiser"),
        "batch": tr("Batch size"),
        "weight_decay": tr("Weight decay"),
        "start": tr("Starting weights"),
        "standardise": tr("Standardise the inputs"),
        "learn_bias": tr("Let the added number (bias) learn"),
        "shuffle": tr("Shuffle each epoch"),
        "precision": tr("Arithmetic"),
        "split": tr("Test rows"),
        "test_share": tr("Test share"),
        "split_seed": tr("Split seed"),
        "members": tr("Networks in the committee"),
        "robust": tr("Tame outliers"),
        "ramps": tr("Ramps for each number"),
        "schedule": tr("Rate over time"),
        "keep_best": tr("Keep the best epoch"),
        "whiten": tr("Condense wide tables"),
        "linear_start": tr("Start from a linear model"),
        "gates": tr("Turn down noisy columns"),
        "threshold": tr("Threshold"),
        "weight": tr("Weight"),
        "count": tr("Number of starts"),
        "folds": tr("Folds"),
        "repeats": tr("Repeats"),
    }


def setting_tips() -> dict[str, str]:
    return {
        "epochs": tr("How many times the network goes through all the training rows."),
        "rate": tr("How far each update moves the weights. Too low crawls; too high overshoots."),
        "seed": tr("Decides the random starting weights."),
        "hidden": tr(
            "Units in each of up to four layers, such as 32, 16. They let it draw curves."
        ),
        "activation": tr("How a hidden unit turns its sum into its output."),
        "output": tr("How the outputs stand for the classes. Only softmax gives probabilities."),
        "optimiser": tr("How the error's slope becomes a change of weights."),
        "batch": tr("How many rows are averaged for one update."),
        "weight_decay": tr("Pulls the weights towards zero, against memorising (L2)."),
        "start": tr("The range that the starting weights are drawn from."),
        "standardise": tr(
            "Shift and scale each number to mean 0 and spread 1 on the training rows."
        ),
        "learn_bias": tr("The original program never updates its bias weights."),
        "shuffle": tr("Meet the training rows in a new order in every epoch."),
        "precision": tr("32 bits train faster on large tables."),
        "split": tr("Which rows are kept out of training, to test on."),
        "test_share": tr("The share of the rows that is kept for testing, from 0.05 to 0.5."),
        "members": tr(
            "Several networks learn, each from most of the training rows, and then vote."
        ),
        "robust": tr(
            "Standardise by the median, limit how far one wild value can pull, "
            "pool rare categories, and learn from where values are missing."
        ),
        "ramps": tr("Extra inputs that let it treat each stretch of a number in its own way."),
        "schedule": tr("A falling rate takes large steps first, and settles with small ones."),
        "keep_best": tr("Hold out some training rows, and keep the epoch that did best on them."),
        "whiten": tr(
            "Replace spectra, or hundreds of columns with few rows, by their principal components."
        ),
        "linear_start": tr(
            "Begin as the best linear model, and learn only what it misses. It needs ReLU units, "
            "standardised inputs and held-out rows."
        ),
        "gates": tr("Columns that seem to say nothing start quiet, and learn more slowly."),
        "split_seed": tr("Decides a random split, and the order of the rows."),
    }


def value_text(value: object) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or tr("none")
    if isinstance(value, float):
        return f"{value:.10g}"
    return {
        "sigmoid": tr("Sigmoid"),
        "tanh": tr("tanh"),
        "relu": tr("ReLU"),
        "codes": tr("A pattern for each class"),
        "sigmoids": tr("One sigmoid per class"),
        "softmax": tr("Softmax"),
        "descent": tr("Plain descent"),
        "momentum": tr("Momentum"),
        "adam": tr("Adam"),
        "adam95": tr("AdamW"),
        "constant": tr("Constant"),
        "cosine": tr("Falling to zero"),
        "linear": tr("Linear"),
        "positive": tr("From 0 to 1"),
        "balanced": tr("Small, around 0"),
        "last": tr("The last rows"),
        "random": tr("At random"),
        "time": tr("The latest in time"),
        "float64": tr("64 bits"),
        "float32": tr("32 bits"),
    }.get(str(value), str(value))


def rate_verdict_names() -> dict[RateVerdict, str]:
    return {
        RateVerdict.TOO_SLOW: tr("too slow"),
        RateVerdict.GOOD: tr("good"),
        RateVerdict.TOO_HIGH: tr("too high"),
    }


def setting_text(name: str, settings: Settings) -> str:
    return f"{setting_names()[name]}: {value_text(getattr(settings, name))}"


def settings_summary(run: Run, epoch: int) -> str:
    """List the preset, epochs, learning rate, seed and any override of the preset."""
    name, overrides = nearest_preset(run.settings, run.split.dataset)
    shown = dict.fromkeys(["rate", "seed", *overrides])
    parts = [setting_text(key, run.settings) for key in shown if key != "epochs"]
    epochs = f"{setting_names()['epochs']}: {epoch:,}"
    return " · ".join([preset_names()[name], epochs, *parts])


def run_names(runs: Sequence[Run]) -> list[str]:
    """Name each run by what differs among them; by its seed only if nothing else does."""
    descriptions = [_describe_run(run) for run in runs]
    if len(runs) == 1:
        return [descriptions[0]["preset"]]
    keys = dict.fromkeys(key for each in descriptions for key in each)
    varying = [key for key in keys if len({each.get(key) for each in descriptions}) > 1]
    varying.sort(key=lambda key: key != "edited")
    names = [format_list([each[key] for key in varying if key in each], 5) for each in descriptions]
    return [
        format_list(filter(None, [name, tr("Random start {seed}").format(seed=run.settings.seed)]))
        if not name or names.count(name) > 1
        else name
        for name, run in zip(names, runs, strict=True)
    ]


def _describe_run(run: Run) -> dict[str, str]:
    dataset = run.split.dataset
    name, overrides = nearest_preset(run.settings, dataset)
    descriptions = {
        "target": target_name(run.split.schema),
        "preset": preset_names()[name],
        "rate": tr("Rate {rate}").format(rate=value_text(run.settings.rate)),
        **{
            key: setting_text(key, run.settings) for key in overrides if key not in ("rate", "seed")
        },
        "epochs": tr("{count:,} epochs").format(count=run.target_epochs),
        "features": tr("columns used: {count:,}").format(count=len(dataset.features)),
    }
    if run.threshold is not None:
        descriptions["threshold"] = tr("threshold {share}").format(
            share=format_percent(run.threshold)
        )
    if run.is_warm_started:
        descriptions["carried"] = tr("learned as rows were added")
    if run.edited_at is not None:
        descriptions["edited"] = tr("edited at epoch {epoch:,}").format(epoch=run.edited_at)
    return descriptions
