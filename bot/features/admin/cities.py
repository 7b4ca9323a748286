"""Well-known cities and regions after which no time zone is named, as written in the bot's languages.

Spellings that differ only in case, accents or punctuation are listed once.
"""

CITIES_IN = {
    "Africa/Abidjan": "Yamoussoukro",
    "Africa/Cairo": "Alexandria, Alejandría, Alexandrie, Giza",
    "Africa/Casablanca": "Rabat, Marrakesh, Marrakech, Marrakesch, Tangier, Tanger",
    "Africa/Douala": "Yaoundé",
    "Africa/Johannesburg": "Cape Town, Kapstadt, Ciudad del Cabo, Le Cap, Cidade do Cabo, Durban, Pretoria",
    "Africa/Lagos": "Abuja, Kano, Ibadan",
    "America/Argentina/Buenos_Aires": "La Plata, Mar del Plata",
    "America/Argentina/Cordoba": "Rosario",
    "America/Bahia": "Salvador da Bahia, Salvador de Bahía",
    "America/Bogota": "Medellín, Cali, Barranquilla",
    "America/Caracas": "Maracaibo",
    "America/Chicago": (
        "Houston, Dallas, Austin, San Antonio, Minneapolis, Milwaukee, Nashville, Memphis, St. Louis, "
        "Kansas City, New Orleans, Nueva Orleans, La Nouvelle-Orléans, Oklahoma City, Texas, Illinois"
    ),
    "America/Denver": "Salt Lake City, Albuquerque, El Paso, Colorado, Utah",
    "America/Edmonton": "Calgary",
    "America/Fortaleza": "Natal, São Luís, João Pessoa, Teresina",
    "America/Guayaquil": "Quito",
    "America/La_Paz": "Cochabamba, Santa Cruz de la Sierra",
    "America/Lima": "Arequipa, Cusco, Cuzco",
    "America/Los_Angeles": (
        "San Francisco, São Francisco, San Diego, Seattle, Portland, Las Vegas, Sacramento, "
        "California, Kalifornien, Californie, Oregon, Nevada"
    ),
    "America/Mexico_City": "CDMX, México DF, Guadalajara, Puebla, Querétaro, Toluca",
    "America/New_York": (
        "NYC, New York City, Washington DC, Boston, Philadelphia, Filadelfia, Philadelphie, Miami, Atlanta, "
        "Orlando, Tampa, Charlotte, Baltimore, Pittsburgh, Cleveland, Columbus, Florida, Floride, Ohio"
    ),
    "America/Santiago": "Santiago de Chile, Valparaíso",
    "America/Sao_Paulo": (
        "Rio, Rio de Janeiro, Brasília, Belo Horizonte, Curitiba, Porto Alegre, Goiânia, Campinas, "
        "Florianópolis"
    ),
    "America/Toronto": "Ottawa, Quebec City, Ville de Québec",
    "Asia/Dubai": "Abu Dhabi, Abu Dabi, Abou Dabi",
    "Asia/Ho_Chi_Minh": "Hanoi",
    "Asia/Jakarta": "Surabaya, Bandung",
    "Asia/Karachi": "Lahore, Islamabad",
    "Asia/Kolkata": (
        "Mumbai, Bombay, Bombaim, Delhi, New Delhi, Neu-Delhi, Nueva Delhi, Nova Délhi, Bengaluru, "
        "Bangalore, Chennai, Madras, Hyderabad, Pune, Ahmedabad, Jaipur"
    ),
    "Asia/Makassar": "Bali",
    "Asia/Manila": "Cebu, Davao, Quezon City",
    "Asia/Riyadh": "Jeddah, Mecca, Mekka, La Meca, La Mecque",
    "Asia/Seoul": "Busan",
    "Asia/Shanghai": "Beijing, Peking, Pékin, Pequim, Shenzhen, Guangzhou, Chengdu, Wuhan",
    "Asia/Tokyo": "Osaka, Kyoto, Kioto, Yokohama, Nagoya, Sapporo",
    "Atlantic/Canary": "Tenerife, Teneriffa, Las Palmas, Gran Canaria",
    "Australia/Brisbane": "Gold Coast",
    "Europe/Amsterdam": "Rotterdam, The Hague, Den Haag, La Haya, La Haye, Utrecht",
    "Europe/Berlin": (
        "Munich, München, Muenchen, Munique, Hamburg, Hamburgo, Hambourg, Cologne, Köln, Koeln, Colonia, "
        "Frankfurt, Frankfurt am Main, Fráncfort, Stuttgart, Düsseldorf, Duesseldorf, Leipzig, Dortmund, "
        "Essen, Bremen, Dresden, Hannover, Hanover, Nürnberg, Nuernberg, Nuremberg, Bonn"
    ),
    "Europe/Brussels": "Antwerp, Antwerpen, Anvers, Amberes, Ghent, Gent, Liège, Charleroi",
    "Europe/Istanbul": "Ankara, Izmir",
    "Europe/Lisbon": "Porto, Oporto, Braga, Coimbra",
    "Europe/London": (
        "Manchester, Birmingham, Liverpool, Leeds, Bristol, Glasgow, Edinburgh, Edimburgo, Édimbourg, "
        "Cardiff, England, Inglaterra, Angleterre, Scotland, Schottland, Escocia, Écosse, Wales"
    ),
    "Europe/Madrid": "Barcelona, Barcelone, Valencia, Seville, Sevilla, Sevilha, Zaragoza, Málaga, Bilbao",
    "Europe/Moscow": "St. Petersburg, Saint Petersburg, Sankt Petersburg, San Petersburgo, Saint-Pétersbourg",
    "Europe/Paris": (
        "Marseille, Marsella, Marselha, Lyon, Toulouse, Nice, Nizza, Nantes, Montpellier, Strasbourg, "
        "Straßburg, Bordeaux, Lille, Rennes"
    ),
    "Europe/Rome": (
        "Milan, Milano, Mailand, Milão, Naples, Napoli, Neapel, Nápoles, Turin, Torino, Florence, Florenz, "
        "Venice, Venedig, Venecia, Venise, Veneza"
    ),
    "Europe/Vienna": "Graz, Linz, Salzburg, Innsbruck",
    "Europe/Warsaw": "Kraków, Krakau, Cracovia, Cracovie, Wrocław, Gdańsk",
    "Europe/Zurich": "Geneva, Genf, Genève, Ginebra, Genebra, Bern, Berne, Berna, Basel, Bâle, Lausanne",
    "Pacific/Auckland": "Wellington, Christchurch",
}
