"""The Streamlit pages: a file for each page or panel. Nothing else imports Streamlit."""
