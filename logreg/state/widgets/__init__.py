"""The Streamlit widgets that several screens use."""
