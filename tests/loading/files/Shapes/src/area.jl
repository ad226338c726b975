area(width, height) = width * height
