"""The only layer that knows Streamlit."""
