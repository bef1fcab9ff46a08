"""Start with `streamlit run streamlit_app.py`."""

from nmt.ui.app import main

main()
