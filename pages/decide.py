"""Where should the threshold go, and what will it cost?"""

from logreg.ui.decide.page import decide_page
from logreg.ui.navigation import inside_shell

inside_shell()
decide_page()
