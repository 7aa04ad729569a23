"""Explains one weight update, stage by stage, for the walkthrough."""

from enum import IntEnum

from iris_gui.analysis.walkthrough import UpdateTrace
from iris_gui.formatting import format_small
from iris_gui.language import tr, truncate
from iris_gui.text.setting_names import value_text
from iris_gui.text.tasks import task_text


class UpdateStage(IntEnum):
    """Stages of the forward and backward pass."""

    INPUTS = 0
    SUM = 1
    ACTIVATION = 2
    ERROR = 3
    DELTA = 4
    UPDATE = 5


def stage_titles() -> list[str]:
    return [tr("Inputs"), tr("Sum"), tr("Output"), tr("Error"), tr("Blame"), tr("Update")]


def update_title(update: UpdateTrace) -> str:
    dataset = update.snapshot.dataset
    return tr(
        "Coming next: epoch {epoch:,}, update {number:,} of {count:,} · line {line}, really {truth}"
    ).format(
        epoch=update.snapshot.epoch + 1,
        number=update.number + 1,
        count=update.count,
        line=dataset.table.lines[update.row],
        truth=task_text(update.snapshot.model.task).format_value(dataset.targets[update.row]),
    )


def narrate(update: UpdateTrace, stage: UpdateStage, layer: int, unit: int, name: str) -> str:
    """Explain what happens at one unit, called `name`, in one stage of the update."""
    settings = update.snapshot.run.settings
    is_output = layer == len(update.outputs) - 1
    output = float(update.outputs[layer][unit])
    target = float(update.targets[unit]) if is_output else 0.0
    numbers = {
        "sum": float(update.sums[layer][unit]),
        "output": output,
        "gap": output - target,
        "slope": output * (1 - output),
        "delta": float(update.deltas[layer][unit]),
        "error": update.error,
    }
    return _template(update, stage, is_output).format(
        **{key: format_small(value, 4) for key, value in numbers.items()},
        name=truncate(name),
        ideal=f"{target:.4g}",
        rate=f"{update.rate:.4g}",
        batch=update.batch,
        optimiser=value_text(settings.optimiser),
        function=value_text(update.activation_of(layer)),
    )


def _template(update: UpdateTrace, stage: UpdateStage, is_output: bool) -> str:
    settings = update.snapshot.run.settings
    last = update.activation_of(len(update.outputs) - 1)
    softmax = last == "softmax"
    if stage is UpdateStage.INPUTS:
        if is_output and settings.hidden:
            return tr(
                "The row has passed the hidden layer. Its outputs, and a constant 1 for the "
                "bias, are the inputs of “{name}”."
            )
        if settings.standardise:
            return tr(
                "The values go in, standardised: 0 is average, and 1 is one standard "
                "deviation above it. The bias, which is always added, gets a constant 1."
            )
        return tr("The measurements go in just as they are. The bias gets a constant 1.")
    if stage is UpdateStage.SUM:
        return tr(
            "Each input is multiplied by its weight towards “{name}”. The products add up to {sum}."
        )
    if stage is UpdateStage.ACTIVATION:
        if softmax and is_output:
            return tr(
                "Softmax weighs this sum, {sum}, against those of the other outputs. Its share is "
                "{output}."
            )
        if last == "linear" and is_output:
            return tr(
                "For a number, the sum {sum} is the output. It counts how many standard "
                "deviations the answer lies above the average."
            )
        return tr("{function} turns the sum {sum} into the output {output}.")
    if stage is UpdateStage.ERROR:
        if not is_output:
            return tr(
                "A hidden unit has no ideal value. At the outputs, this row's error comes to "
                "{error}."
            )
        return tr(
            "The output is {output} and the ideal is {ideal}: a gap of {gap}. Over all outputs, "
            "this row's error is {error}."
        )
    if stage is UpdateStage.DELTA:
        if not is_output:
            return tr(
                "The outputs' blame flows back along the weights, times this unit's slope. Its "
                "share (delta) is {delta}."
            )
        if last != "sigmoid":
            return tr("Now backwards. Here the unit's blame (delta) is simply the gap: {delta}.")
        return tr(
            "Now backwards. The unit's blame (delta) is the gap times the sigmoid's slope there: "
            "{gap} × {slope} = {delta}. A flat slope means little learning."
        )
    if update.is_validation_row:
        return tr(
            "This network keeps this row back to check itself on, so it learns nothing from it."
        )
    if update.batch > 1 or settings.optimiser != "descent" or settings.weight_decay:
        return tr(
            "Each weight's slope is blame × input, averaged over this batch of {batch}, plus any "
            "decay. The optimiser ({optimiser}) turns that into a change, at the rate {rate}."
        )
    text = tr(
        "Each weight changes by −rate × blame × input: −{rate} × {delta} × its input. Next time, "
        "this row's error will be a little smaller."
    )
    return (
        text
        if settings.learn_bias
        else text + " " + tr("The bias is frozen, as in the original program.")
    )
