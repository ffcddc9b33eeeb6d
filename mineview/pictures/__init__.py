"""What stays still: boards, plots and listings. None needs a kernel once it is drawn."""
