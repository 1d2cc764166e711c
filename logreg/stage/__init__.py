"""The live picture: scenes that Python describes and the browser draws."""
