"""Can you walk me through it?"""

from logreg.screens.learn.page import learn_page

learn_page()
