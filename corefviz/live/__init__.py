"""What keeps a story live while someone works on it. Nothing here knows of Streamlit."""
