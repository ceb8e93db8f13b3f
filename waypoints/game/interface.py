"""The words that the window and the terminal add to a game's own. They are translated with it."""

from enum import StrEnum


class Words(StrEnum):
    HELP = (
        "Drag or use the arrow keys to look. Click, or use Tab and Enter, to go and to act. Esc for the menu."
    )
    WON = "The end"
    LOST = "Game over"
    USE = "Use {item} on {thing}"
    EXAMINE = "Examine {item}"
    COMBINE = "Combine {items}"
    NOTHING_HAPPENS = "Nothing happens."
    NO_COMBINATION = "Those do not go together."
    CLOSE = "Close"
    MORE = "More"

    PAUSED = "Paused"
    RESUME = "Resume"
    RESTART = "Start again"
    SURE = "Start again, and lose your progress?"
    SETTINGS = "Settings"
    BACK = "Back"
    QUIT = "Quit"
    FADE = "Fade"
    SNAP_TURN = "Snap turn"
    GAZE_DWELL = "Select by gazing"
    SUBTITLE_SIZE = "Subtitle size"
    VOLUME = "Volume"
    QUALITY = "Picture quality"
    OFF = "off"
    AUTO = "automatic"
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"

    PROMPT = "Type a number and Enter, or q to quit."
    GO = "Go to {place}"
    TRY = "Try {thing}"
    WAIT = "Wait"
    TIME_PASSES = "Time passes."
    CARRYING = "You carry: {items}"
    STUCK = "There is nothing more that you can do."
