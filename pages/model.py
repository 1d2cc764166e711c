"""What did it learn, and what does it say about new cases?"""

from logreg.ui.model.page import model_page
from logreg.ui.navigation import inside_shell

inside_shell()
model_page()
