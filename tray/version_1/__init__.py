"""The first release's flat shapes, with both games' fields side by side. Nothing else knows them."""
