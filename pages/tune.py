"""Which settings work on this data, and why?"""

from logreg.screens.tune.page import tune_page

tune_page()
