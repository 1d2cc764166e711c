from logreg.ui.navigation import inside_shell

inside_shell()
