"""Can you walk me through it?"""

from logreg.ui.learn.page import learn
from logreg.ui.navigation import inside_shell

inside_shell()
learn()
