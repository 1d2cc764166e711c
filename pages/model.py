"""What did it learn, and what about new cases?"""

from logreg.screens.model.page import model_page

model_page()
