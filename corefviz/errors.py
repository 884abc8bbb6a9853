"""What users are told when something is wrong."""


class CorefvizError(Exception):
    """A fault that the user can mend. Its message names the cause, and is shown without a traceback."""


class CorefvizWarning(UserWarning):
    """Something in the input was doubtful or could not be kept; the work went on."""
