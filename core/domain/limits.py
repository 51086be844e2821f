"""Where Matinee starts to refuse. Each is well above what a real club brings."""

TITLE_LENGTH = 250
NAME_LENGTH = 80
REVIEW_LENGTH = 2_000
TOP_OF_SCALE = 100

FILE_BYTES = 10 * 2**20
UNPACKED_BYTES = 100 * 2**20
RATINGS_A_FILE = 200_000
FILMS_A_FILE = 100_000

RATINGS_A_SERVER = 500_000  # stops imports, and never /rate
VIEWINGS_A_MEMBER = 50_000
WATCHLIST_A_MEMBER = 20_000
# How far a member's own imports may take them. The two also bound the films that they can add.
IMPORTED_VIEWINGS = 40_000
IMPORTED_WATCHLIST = 15_000
OPEN_NIGHTS = 25
PLANNED_NIGHTS = 20  # a series counts as one
PLAN_DAYS_AHEAD = 366
FILMS_A_VOTE = 25  # as many as one of Discord's menus holds
SUGGESTIONS_A_VOTE = 3  # by each member
TURN_TAKERS = 50
UNDO_DAYS = 30
COMMANDS_A_MINUTE = 120
COMMANDS_UNDER_WAY = 1000  # on all servers together
ANSWERS_A_MEMBER = 5000  # "not for me" and "not seen"
