"""The Learn page. A test holds each claim of its chapters against the models."""
