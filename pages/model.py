"""What did it learn, and what does it say about new cases?"""

from logreg.screens.model.page import model_page
from logreg.shell.save import report_download
from logreg.state.widgets.navigation import inside_shell

inside_shell()
model_page(report_download)
