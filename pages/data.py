"""What was read from my file, and what goes into the model?"""

from logreg.ui.data.page import data_page
from logreg.ui.navigation import inside_shell

inside_shell()
data_page()
