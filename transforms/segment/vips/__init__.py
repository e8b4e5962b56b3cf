"""VIPS, the vision-based page segmentation of Cai, Yu, Wen and Ma (2003)."""
