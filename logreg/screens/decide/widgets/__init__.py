"""The Decide page's Streamlit widgets."""
