"""Turns USD into glTF. src/assets/converted.cpp has the protocol."""
