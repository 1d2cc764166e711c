"""What did it learn, and what about new cases?"""

from logreg.screens.model.page import model_page
from logreg.shell.save import offer_report

model_page(offer_report)
