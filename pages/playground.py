"""What happens while it learns?"""

from logreg.screens.playground.page import playground
from logreg.state.widgets.navigation import inside_shell

inside_shell()
playground()
