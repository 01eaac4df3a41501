name: Sample Two
country: Norway
