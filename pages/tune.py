"""Which settings work on this data, and why?"""

from logreg.ui.navigation import inside_shell
from logreg.ui.tune.page import tune

inside_shell()
tune()
