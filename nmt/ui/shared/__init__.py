"""What several pages use: the address, the models, widgets and scripts."""
