"""What is kept between runs. Private."""
