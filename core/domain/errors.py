"""Failures whose message is written for the person who meets them."""


class MatineeError(Exception):
    """Its text is a plain sentence, and is shown as it is."""


class Refusal(MatineeError):
    """The request cannot be met as asked. Nothing is broken, and nothing was changed."""


class Fault(MatineeError):
    """Something is wrong with the machine, its files or the network: one for the operator."""
