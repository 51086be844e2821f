"""Where Matinee starts to refuse. Each is well above what a real club brings."""

TITLE_LENGTH = 250
NAME_LENGTH = 80
TOP_OF_SCALE = 100

FILE_BYTES = 10 * 2**20
UNPACKED_BYTES = 100 * 2**20
RATINGS_A_FILE = 200_000

RATINGS_A_SERVER = 500_000
COMMANDS_A_MINUTE = 120
COMMANDS_UNDER_WAY = 1000  # on all servers together
