"""From a function's arguments to the command's."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ._frames import Columns, columns_of
from ._models import Function, Model, Parameter

ModelLike = str | os.PathLike[str] | Model | Function


class Declared(NamedTuple):
    """A `Function` as the extension reads it."""

    name: str
    tasks: list[str]
    parameters: list[tuple[str, Parameter]]
    call: Callable[..., ArrayLike]


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def typed(value: object) -> str:
    """A value as it is typed on the command line, where a pair is a range."""
    return ":".join(map(str, value)) if isinstance(value, tuple | list) else str(value)


@dataclass
class Call:
    args: list[str]
    table: Columns | None = None
    saved_fit: Columns | None = None
    functions: list[Declared] = field(default_factory=list)

    @classmethod
    def of(cls, command: str, subject: Any, options: Mapping[str, Any]) -> "Call":
        """The call of `command` on a table, on paths or names, or on nothing."""
        call = cls(["noisy-newton", command])
        for keyword, value in options.items():
            if value is not None and value is not False:
                call.add(keyword.strip("_").replace("_", "-"), value)
        if isinstance(subject, list | tuple) and all(map(is_path, subject)):
            call.args += ["--", *map(os.fspath, subject)]
        elif is_path(subject):
            call.args += ["--", os.fspath(subject)]
        else:
            call.table = columns_of(subject)
            call.args += ["--", "-"]
        return call

    def add(self, flag: str, value: Any) -> None:
        if value is True:
            self.args.append(f"--{flag}")
            return
        several = value if isinstance(value, list | tuple) else [value]
        if flag in ("model", "models"):
            texts = [",".join(map(self.name, several))]
        elif flag == "from" and not is_path(value):
            self.saved_fit, texts = columns_of(value), ["the given fit"]
        elif isinstance(value, Mapping):
            texts = [f"{name}={typed(it)}" for name, it in value.items()]
        else:
            texts = [typed(value)] if flag == "scale" else list(map(str, several))
        self.args += [f"--{flag}={text}" for text in texts]

    def name(self, model: ModelLike) -> str:
        if isinstance(model, Function):
            parameters = list(model.parameters.items())
            declared = Declared(model.name, list(model.tasks), parameters, model.function)
            if any(it.name == model.name and it != declared for it in self.functions):
                raise ValueError(f"two different functions are named {model.name}")
            self.functions.append(declared)
            return model.name
        if isinstance(model, Model):
            settings = ",".join(f"{name}={typed(it)}" for name, it in model.settings.items())
            label = f"{model.label}=" if model.label else ""
            return label + self.name(model.model) + (f"[{settings}]" if settings else "")
        return os.fspath(model)
