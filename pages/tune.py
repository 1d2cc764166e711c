"""Which settings work on this data, and why?"""

from logreg.screens.tune.page import tune
from logreg.state.widgets.navigation import inside_shell

inside_shell()
tune()
