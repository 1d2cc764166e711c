"""What goes into the model?"""

from logreg.screens.data.page import data_page

data_page()
