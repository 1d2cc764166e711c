"""Where should the threshold go, and what is it worth?"""

from logreg.screens.decide.page import decide_page

decide_page()
