"""What users are told when something is wrong."""


class CorefvizError(Exception):
    """A fault that the user can mend. Its message names the cause, and is shown without a traceback."""


class CorefvizWarning(UserWarning):
    """Something in the input was doubtful or could not be kept; the work went on."""


def describe(error: BaseException) -> str:
    """Any fault as one line for the user."""
    if isinstance(error, CorefvizError):
        text = str(error)
    elif isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    elif isinstance(error, MemoryError):
        text = "out of memory"
    else:
        text = f"unexpected {type(error).__name__}: {error}"
    return " ".join(text.splitlines())
