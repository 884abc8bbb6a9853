"""The largest input that is accepted."""

MAX_WORDS = 1_000_000
MAX_FILE_MB = 100  # also after unpacking
MAX_FILE_BYTES = MAX_FILE_MB << 20
MAX_NESTING = 50  # mentions, or elements of a file, inside one another
MAX_BACKUP_BYTES = 10 * MAX_FILE_BYTES  # unpacked; a library holds many files
