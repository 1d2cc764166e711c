"""Where should the threshold go, and what is it worth?"""

from logreg.screens.decide.page import decide_page
from logreg.shell.save import offer_report

decide_page(offer_report)
