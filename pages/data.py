"""What was read from my file, and what goes into the model?"""

from logreg.screens.data.page import data_page
from logreg.state.widgets.navigation import inside_shell

inside_shell()
data_page()
