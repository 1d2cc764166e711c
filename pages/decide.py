"""Where should the threshold go, and what will it cost?"""

from logreg.screens.decide.page import decide_page
from logreg.shell.save import report_download
from logreg.state.widgets.navigation import inside_shell

inside_shell()
decide_page(report_download)
