"""What happens while it learns?"""

from logreg.screens.playground.page import playground_page

playground_page()
