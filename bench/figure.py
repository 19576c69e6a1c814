"""A measured figure and the target it is held to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def missed(self) -> bool:
        within_upper = self.at_most is None or self.value <= self.at_most
        within_lower = self.at_least is None or self.value >= self.at_least
        return not (within_upper and within_lower)

    def __str__(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = ", ".join(f"{words} {bound:g} {self.unit}" for words, bound in bounds.items() if bound is not None)
        verdict = "MISS" if self.missed else "pass" if target else ""
        measured = f"{self.value:.2f} {self.unit}"
        return f"{self.name:<28} {measured:>12}   {target:<18} {verdict:<4}  {self.detail}".rstrip()
