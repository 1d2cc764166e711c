"""Can you walk me through it?"""

from logreg.screens.learn.page import learn
from logreg.state.widgets.navigation import inside_shell

inside_shell()
learn()
