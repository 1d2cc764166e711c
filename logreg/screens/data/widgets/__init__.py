"""The Data page's Streamlit widgets."""
