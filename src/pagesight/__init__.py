"""Pagesight turns shops and news sites into tables by how their pages look."""
