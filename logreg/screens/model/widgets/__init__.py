"""The Model page's Streamlit widgets."""
