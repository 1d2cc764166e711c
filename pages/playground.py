"""What happens while it learns?"""

from logreg.ui.navigation import inside_shell
from logreg.ui.playground import playground

inside_shell()
playground()
